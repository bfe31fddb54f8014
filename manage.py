#!/usr/bin/env python3
from umfsite.command import main

if __name__ == "__main__":
    main()
