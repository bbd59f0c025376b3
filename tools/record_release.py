"""Records a release for `aeious upgrade`, from a folder that its `aeious new` has just made."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from aeious_publish.edition.upgrading.records import RECORDS, release_of

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edition", type=Path)
    release = release_of(parser.parse_args().edition)
    record = RECORDS / f"{release.version}.json"
    text = json.dumps(asdict(release), indent=1, ensure_ascii=False)
    record.write_text(f"{text}\n", encoding="utf-8")
    print(f"Wrote {record}")
