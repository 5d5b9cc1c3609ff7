"""The command and the Python interface: settings, sources, the process pool and the server."""
