"""Getting text out of files, scripts and spreadsheets, and writing files safely."""
