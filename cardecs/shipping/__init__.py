"""Making a game into an app that needs no Python.

Panda3D's `build_apps` freezes Python, its standard library and the engine. Every other package
keeps the layout of its wheel, so it finds its data and libraries as it does when installed.
"""
