"""The subsystems of rules that games share."""
