#!/usr/bin/env python3
import argparse
from datetime import date

parser = argparse.ArgumentParser()
parser.add_argument("date", type=date.fromisoformat)
print(parser.parse_args().date.strftime("%A of week %V, %G"))
