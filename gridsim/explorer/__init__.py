"""The notebook explorer: the browser says where the pointer is, and Python answers."""
