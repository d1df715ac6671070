- id: skilltwin
  name: skilltwin check
  description: Checks the names, descriptions, copied content and routing of agent skills. Executes none of them.
  entry: skilltwin check
  language: node
  # A clash needs the whole catalog, and any file of a skill, even a deleted one, can change a finding.
  pass_filenames: false
  always_run: true
