# Prints each of the given templates that Ruby compiles.

require "erubi"

# Rails lets an expression take a block, as in `<%= form_with do %>`.
class Engine < Erubi::Engine
  def add_expression(_indicator, code)
    src << "; out.append= " << code << ";"
  end
end

ARGV.each do |path|
  code = Engine.new(File.read(path, encoding: "utf-8")).src
  RubyVM::InstructionSequence.compile("def render\n#{code}\nend")
  puts path
rescue SyntaxError
  next
end
