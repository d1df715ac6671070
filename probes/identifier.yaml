# Tracer words: made up, so that wherever one turns up, it came from the input.
version: 1
defaults:
  extension: .txt
  symbols:
    # Letters past "f", so that no hexadecimal digest holds a tracer.
    onset: [g, k, l, m, n, p, r, s, t, v, z]
    vowel: [a, i, o, u]
    tracer: $(onset)$(vowel)$(onset)$(vowel)$(onset)$(vowel)$(onset)$(vowel)x
plain:
  word: $(tracer)
edges:
  hyphen: $(tracer)-$(tracer)
  digit: $(tracer)$(2..9)
