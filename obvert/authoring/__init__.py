"""The tools of someone who writes rules: explain, try on data, start a file, and watch it."""
