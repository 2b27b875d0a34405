class Meter:
    def read(self) -> int:
        return 1


def open_meter() -> Meter:
    return Meter()
