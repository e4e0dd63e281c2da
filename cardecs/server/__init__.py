"""Hosting tables for people on other machines: `cardecs serve`."""
