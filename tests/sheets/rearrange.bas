' Rearranges army.xlsx as a DM would, and saves a copy after each step. It never forces a recalculation.
Dim book As Object

Sub Rearrange(folder As String)
    On Error GoTo Finish
    book = StarDesktop.loadComponentFromURL(folder & "/army.xlsx", "_blank", 0, Array(Setting("Hidden", True)))
    forces = book.Sheets.getByName("Forces")
    parts = book.Sheets.getByName("Contingents")

    SortDown(forces, "forces__name", 60)
    SortDown(parts, "contingents__count", 250)
    Save(folder, "sorted")

    parts.Rows.insertByIndex(3, 1)
    Entry("contingents__force", 3).String = "Alpha"
    Entry("contingents__count", 3).Value = 550
    Entry("contingents__level", 3).Value = 4
    forces.Rows.insertByIndex(1, 1)
    Save(folder, "inserted")

    parts.Rows.removeByIndex(1, 1)
    forces.Rows.removeByIndex(1, 1)
    Save(folder, "deleted")

    parts.moveRange(parts.getCellByPosition(0, 20).CellAddress, WholeRows(parts, 1, 1).RangeAddress)
    forces.moveRange(forces.getCellByPosition(0, 9).CellAddress, WholeRows(forces, 2, 2).RangeAddress)
    parts.moveRange(Entry("contingents__armour", 2).CellAddress, Entry("contingents__armour", 3).RangeAddress)
    Save(folder, "cut")
Finish:
    StarDesktop.terminate()
End Sub

Function Setting(name As String, value As Variant)
    Dim one As New com.sun.star.beans.PropertyValue
    one.Name = name
    one.Value = value
    Setting = one
End Function

Function Entry(field As String, row As Long)
    Entry = book.NamedRanges.getByName("typed_" & field).ReferredCells.getCellByPosition(0, row)
End Function

Function WholeRows(sheet As Object, first As Long, last As Long)
    WholeRows = sheet.getCellRangeByPosition(0, first, 255, last)
End Function

Sub SortDown(sheet As Object, field As String, rows As Long)
    Dim keys(0) As New com.sun.star.table.TableSortField
    keys(0).Field = Entry(field, 0).CellAddress.Column
    keys(0).IsAscending = False
    WholeRows(sheet, 1, rows).sort(Array(Setting("SortFields", keys()), Setting("ContainsHeader", False)))
End Sub

Sub Save(folder As String, name As String)
    book.storeToURL(folder & "/" & name & ".xlsx", Array(Setting("FilterName", "Calc MS Excel 2007 XML")))
End Sub
