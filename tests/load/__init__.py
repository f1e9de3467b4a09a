"""Many tables playing at once against the real server, on loopback: `python -m tests.load`."""
