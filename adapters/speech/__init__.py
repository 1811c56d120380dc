"""Speech recognisers: a configured service, or Whisper on this machine."""
