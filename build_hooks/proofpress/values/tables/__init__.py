"""Tables that a script printed, found among its other lines."""

from proofpress.values.tables.finding import all_tables, find_table

__all__ = ["all_tables", "find_table"]
