"""The built-in games. Each is one module that uses only the public API."""
