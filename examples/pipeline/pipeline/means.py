"""Averages the readings of each site: python3 -m pipeline.means SOURCE TARGET."""

import csv
import sys
from pathlib import Path
from statistics import fmean


def read_rows(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def site_means(rows):
    readings = {}
    for row in rows:
        if row["celsius"] != "":
            readings.setdefault(row["site"], []).append(float(row["celsius"]))
    return {site: fmean(values) for site, values in sorted(readings.items())}


def main(source, target):
    Path(target).parent.mkdir(parents=True, exist_ok=True)
    with open(target, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("site", "mean"), *site_means(read_rows(source)).items()])


if __name__ == "__main__":
    main(*sys.argv[1:])
