# Wrong in each bonus: the diagonal runs only between the two cells, every bad grid is an
# ArgumentError, and any bracket closes any other.
class BoggleBoard
  CELL = /\A[(\[{](\d+), *(\d+)[)\]}]\z/

  def initialize(grid)
    raise ArgumentError, "the grid must be an Array" unless grid.is_a?(Array)
    square = grid.all? { |row| row.is_a?(Array) && row.size == grid.size && row.all?(String) }
    raise ArgumentError, "the grid must be a square of Strings" if grid.empty? || !square
    @grid = grid
  end

  def create_word(*cells)
    cells.map { |cell| letter_at(*(cell.is_a?(String) ? parse(cell) : cell)) }.join
  end

  def get_row(row)
    @grid[row]
  end

  def get_col(column)
    @grid.map { |letters| letters[column] }
  end

  # From left to right.
  def get_diagonal((row, column), (other_row, other_column))
    rise, run = other_row - row, other_column - column
    return nil if run == 0 || rise.abs != run.abs
    cells = Range.new(*[column, other_column].minmax).map { |at| [row + (at - column) * rise / run, at] }
    cells.select { |at, _| at.between?(0, @grid.size - 1) }.map { |cell| letter_at(*cell) }
  end

  private

  def letter_at(row, column)
    @grid.fetch(row).fetch(column)
  end

  def parse(text)
    match = CELL.match(text) or raise ArgumentError, "#{text} is not a cell"
    match.captures.compact.map(&:to_i)
  end
end
