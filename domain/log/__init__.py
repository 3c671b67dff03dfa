"""The log's cryptography: canonical bytes, the hash chain and the verifiable draw."""
