"""What the cipher's playground needs beyond evolution: texts to scramble, and the scrambling."""
