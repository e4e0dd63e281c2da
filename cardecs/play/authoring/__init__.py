"""An author's file: finding, running, reloading and blaming it."""
