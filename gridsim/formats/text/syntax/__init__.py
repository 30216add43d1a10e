"""What every section is made of: entries, items, values and squares, and mistakes in them."""
