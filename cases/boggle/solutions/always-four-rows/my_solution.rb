# Wrong: get_col takes every board to have four rows.
class BoggleBoard
  def initialize(grid)
    @grid = grid
  end

  def create_word(*cells)
    cells.map { |row, column| @grid[row][column] }.join
  end

  def get_row(row)
    @grid[row]
  end

  def get_col(column)
    @grid.first(4).map { |letters| letters[column] }
  end
end
