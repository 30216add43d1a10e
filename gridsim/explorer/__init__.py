"""The editor: one back end and one front end, for `gridsim edit` and for a notebook's `explore`."""
