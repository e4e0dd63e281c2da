"""The Stage: one seat's view of a table, as an esper world over a Panda3D scene graph."""
