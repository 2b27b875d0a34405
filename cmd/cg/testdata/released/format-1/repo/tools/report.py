class Report:
    def render(self):
        return "report"


def show(anything):
    return anything.render()
