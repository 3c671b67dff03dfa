"""What is fuzzed, and how inputs are changed. hypothesis and atheris drive the same targets."""
