"""The Stonehell rules: playbooks, weapons and pools of hit points."""
