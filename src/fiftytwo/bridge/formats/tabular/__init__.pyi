from . import csv as csv, json as json, oneline as oneline, parquet as parquet
