"""Playing in plain lines of text, from the same views, events and actions. It loads no Panda3D."""
