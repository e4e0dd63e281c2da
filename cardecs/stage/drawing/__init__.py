"""The nodes, meshes and textures of the scene graph."""
