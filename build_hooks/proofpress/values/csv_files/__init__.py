"""CSV and TSV files, as scripts and spreadsheets save them."""

from proofpress.values.csv_files.table import read_csv

__all__ = ["read_csv"]
