class Counter:
    def __init__(self, total):
        self.total = total

    def add(self, amount):
        return self.total + amount


def fail():
    raise ValueError("no")
