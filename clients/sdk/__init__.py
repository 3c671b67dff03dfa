"""The Python SDK. Its public names are those that `rollbook` exports."""
