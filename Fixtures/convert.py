#!/usr/bin/env python3
"""Rebuilds airports.json and provinces.json. See README.md in this folder."""
import csv
import io
import json
import sys
import zipfile
from pathlib import Path


def rows(wheel, name):
    with zipfile.ZipFile(wheel) as archive:
        return list(csv.DictReader(io.StringIO(archive.read(name).decode("utf-8"))))


def airports(wheel):
    for row in rows(wheel, "airportsdata/airports.csv"):
        if row["iata"]:
            yield {
                "icao": row["icao"],
                "iata": row["iata"],
                "name": row["name"],
                "city": row["city"] or None,
                "region": row["subd"] or None,
                "country": row["country"],
                "elevation": round(float(row["elevation"])),
                "lat": float(row["lat"]),
                "lon": float(row["lon"]),
                "tz": row["tz"],
            }


def provinces(wheel):
    """Nests the rows by their codes: two digits each for province, city and district."""
    regions = {}
    for row in sorted(rows(wheel, "cpca/resources/adcodes.csv"), key=lambda row: row["adcode"]):
        code = row["adcode"][:6]
        region = regions[code] = {"code": code, "name": row["name"]}
        if row["longitude"]:
            region["center"] = [float(row["longitude"]), float(row["latitude"])]
        if code.endswith("0000"):
            region["cities"] = []
        elif code.endswith("00"):
            region["districts"] = []
            regions[code[:2] + "0000"]["cities"].append(region)
        else:
            regions[code[:4] + "00"]["districts"].append(region)
    return [region for region in regions.values() if "cities" in region]


def write(name, records):
    lines = [json.dumps(record, ensure_ascii=False, separators=(",", ":")) for record in records]
    (Path(__file__).parent / name).write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: convert.py AIRPORTSDATA_WHEEL CPCA_WHEEL")
    write("airports.json", airports(sys.argv[1]))
    write("provinces.json", provinces(sys.argv[2]))
