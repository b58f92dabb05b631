"""A batch's searches on a Dask cluster."""
