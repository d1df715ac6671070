# Samples a second, channels, milliseconds and pitch. Every file is a WAV, whatever its name: the programs
# that would decode a video are stand-ins.
version: 1
size: 18
defaults: { build: wave, extension: .wav, text: 8000 1 $(600..1900) $(200..900) }
plain:
  sound: {}
  video-name: { extension: .mp4 }
edges:
  stereo: 8000 2 $(600..1200) $(200..900)
  high-rate: 44100 1 $(200..400) $(200..900)
  mp3-name: { extension: .mp3 }
  upper-case-extension: { extension: .WAV }
