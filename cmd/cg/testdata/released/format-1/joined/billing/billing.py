import units


def total():
    return units.connect().read()
