#!/usr/bin/env python3
import argparse

SYMBOLS = {1000: "M", 900: "CM", 500: "D", 400: "CD", 100: "C", 90: "XC", 50: "L", 40: "XL",
           10: "X", 9: "IX", 5: "V", 4: "IV", 1: "I"}

parser = argparse.ArgumentParser()
parser.add_argument("number", type=int)
number = parser.parse_args().number
if not 1 <= number <= 3999:
    parser.error("the number must be from 1 to 3999")

numeral = ""
for value, symbol in SYMBOLS.items():
    times, number = divmod(number, value)
    numeral += symbol * times
print(numeral)
