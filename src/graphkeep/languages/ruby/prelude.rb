# What the containers and Active Record do with the values that pass through them.
# A method that is missing here is simply the library's own.

# @template T
class Array
  # @return [T]
  def first; end
  def each; yield first; self; end
  def find; yield first; first; end
  def map; yield first; []; end
  def any?; yield first; unknown; end
  def to_a = self

  alias [] first
  alias last first
  alias pop first
  alias sample first
  alias shift first
  alias detect find
  alias max_by find
  alias min_by find
  alias each_with_index each
  alias filter each
  alias reject each
  alias reverse_each each
  alias select each
  alias sort_by each
  alias uniq each
  alias collect map
  alias filter_map map
  alias flat_map map
  alias all? any?
  alias count any?
  alias each_with_object any?
  alias group_by any?
  alias none? any?
  alias sum any?
  alias compact to_a
  alias reverse to_a
  alias sort to_a
end

# @template K, V
class Hash
  # @return [V]
  def fetch; end
  # @return [Array<V>]
  def values; end
  def each; yield unknown, fetch; self; end
  def each_value; yield fetch; self; end

  alias [] fetch
  alias each_pair each
end

# @template T
class ActiveRecordRelation < Array
  def where = self
  def find_by = first

  alias all where
  alias distinct where
  alias includes where
  alias joins where
  alias limit where
  alias not where
  alias order where
  alias preload where
  alias build find_by
  alias create find_by
  alias create! find_by
  alias find_by! find_by
  alias find_or_create_by find_by
  alias find_or_initialize_by find_by
  alias new find_by
  alias take find_by
  def find_each; yield first; self; end
  def find_in_batches; yield to_a; end
  def in_batches; yield self; self; end
  alias and where
  alias eager_load where
  alias from where
  alias group where
  alias having where
  alias left_joins where
  alias left_outer_joins where
  alias lock where
  alias merge where
  alias missing where
  alias none where
  alias offset where
  alias or where
  alias readonly where
  alias references where
  alias reload where
  alias reorder where
  alias reverse_order where
  alias rewhere where
  alias unscope where
  alias unscoped where
  alias with where
  alias find_or_create_by! find_by
  alias first! find_by
  alias first_or_create find_by
  alias first_or_create! find_by
  alias first_or_initialize find_by
  alias last! find_by
  alias second find_by
  alias sole find_by
  alias take! find_by
end

class ActiveRecordBase
  def reload = self
  def lock! = self

  class << self
    def find = new
    # @return [ActiveRecordRelation<self>]
    def where; end
    def find_each; yield new; end

    alias create find
    alias create! find
    alias find_by find
    alias find_by! find
    alias find_or_create_by find
    alias find_or_create_by! find
    alias find_or_initialize_by find
    alias first find
    alias last find
    alias all where
    alias includes where
    alias joins where
    alias order where
    alias distinct where
    alias eager_load where
    alias from where
    alias group where
    alias left_joins where
    alias left_outer_joins where
    alias limit where
    alias lock where
    alias none where
    alias offset where
    alias preload where
    alias reorder where
    alias select where
    alias unscoped where
    alias with where
    alias create_or_find_by find
    alias create_or_find_by! find
    alias find_sole_by find
    alias first! find
    alias last! find
    alias second find
    alias sole find
    alias take find
    alias take! find
  end
end
