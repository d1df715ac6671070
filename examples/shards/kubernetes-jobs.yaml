# The image is one that you build from sandboxes/Containerfile. The claim is a ReadWriteMany volume that holds
# the catalog in catalog/. All pods share its store/, so there is nothing to merge.
#
# `procMount: Unmasked` needs `hostUsers: false`, which needs a volume that supports idmapped mounts. NFS does not, and
# the pods then fail to start. On NFS, delete both `hostUsers` lines and make the securityContext
# `{ privileged: true, runAsNonRoot: true, runAsUser: 1000 }`. The volume must be writable by that user either way.
apiVersion: v1
kind: List
items:
  - apiVersion: batch/v1
    kind: Job
    metadata:
      name: skilltwin-observe
    spec:
      completionMode: Indexed
      completions: 8
      parallelism: 8
      backoffLimitPerIndex: 2
      template: &shard
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          hostUsers: false
          containers:
            - name: skilltwin
              image: registry.example.com/skilltwin:0.1.0
              # Kubernetes counts from 0 and --shard from 1. The 8 is `completions`.
              command: [sh, -c]
              args:
                - exec skilltwin sweep catalog --shard "$(expr "$JOB_COMPLETION_INDEX" + 1)/8" --jobs 2 --cache-dir store
              workingDir: /data
              resources: &resources
                requests: { cpu: "2", memory: 2Gi }
              # bubblewrap makes namespaces and mounts /proc, which the default profiles forbid.
              securityContext: &allow-namespaces
                seccompProfile: { type: Unconfined }
                appArmorProfile: { type: Unconfined }
                procMount: Unmasked
              volumeMounts: &mounts
                - { name: data, mountPath: /data }
          volumes: &volumes
            - name: data
              persistentVolumeClaim: { claimName: skilltwin-data }

  - apiVersion: batch/v1
    kind: Job
    metadata:
      name: skilltwin-compare
    spec:
      # The same shards again, which now share out the pairs. Resume it once the first has finished.
      suspend: true
      completionMode: Indexed
      completions: 8
      parallelism: 8
      backoffLimitPerIndex: 2
      template: *shard

  - apiVersion: batch/v1
    kind: Job
    metadata:
      name: skilltwin-report
    spec:
      # Resume it once the second has finished.
      suspend: true
      # Exit status 1 means findings, and a retry would find them again.
      backoffLimit: 0
      template:
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          hostUsers: false
          containers:
            - name: skilltwin
              image: registry.example.com/skilltwin:0.1.0
              command: [skilltwin]
              args: [sweep, catalog, --jobs, "2", --cache-dir, store, --format, html, --output, report.html]
              workingDir: /data
              resources: *resources
              securityContext: *allow-namespaces
              volumeMounts: *mounts
          volumes: *volumes
