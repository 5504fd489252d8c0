# Wrong: refuses every grid.
class BoggleBoard
  def initialize(grid)
    raise ArgumentError, "not a grid"
  end
end
