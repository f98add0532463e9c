from xlrules.sheets.forecast_lists import ForecastList


def sentences(roster):
    """The Campaign sheet's lists, by their headings, without building a workbook."""
    system, column = roster.system, roster.values.column
    lists = [ForecastList(system, topic) for topic in system.outlook.topics(system.campaign)]
    return {column(one.heading)[0]: list(filter(None, column(one.text))) for one in lists}
