"""The sheet, its frame and its drawing tools."""
