#include "shader/cost.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

namespace gpgpu::shading {
namespace {

constexpr int countless = 1 << 24;

bool is_constructor(std::string_view name) {
  return name == "float" || name == "int" || (name.find("vec") <= 1 && name.size() <= 5);
}

/// Such chips run transcendental functions one lane at a time.
int instructions_of_call(std::string_view name) {
  static const std::map<std::string_view, int> table{
      {"clamp", 2}, {"mix", 2},  {"exp2", 4}, {"log2", 4}, {"exp", 5},
      {"log", 5},   {"sqrt", 8}, {"pow", 12}, {"sin", 24}, {"cos", 24}};
  const auto found = table.find(name);
  return found != table.end() ? found->second : (is_constructor(name) ? 0 : 1);
}

/// Counts the operators of one statement after another.
class Operators {
public:
  void add(char symbol, const Token &previous) {
    const std::string_view before = previous.text;
    const bool is_literal = previous.kind == Token::Kind::number;
    switch (symbol) {
    case '*':
    case '/': ++products_; break;
    case '+':
    case '-': sums_ += before == "(" || before == "," ? 0 : 1; break;
    case '(': in_constructor_.push_back(is_constructor(before)); break;
    case ')': in_constructor_.resize(std::max<std::size_t>(in_constructor_.size(), 1) - 1); break;
    case ',':
      total_ += !in_constructor_.empty() && in_constructor_.back() && !is_literal ? 1 : 0;
      break;
    case ';': total_ += std::max(std::exchange(products_, 0), std::exchange(sums_, 0)); break;
    default: total_ += std::string_view("<>?&|").find(symbol) != std::string_view::npos ? 1 : 0;
    }
  }

  [[nodiscard]] int total() const { return total_ + std::max(products_, sums_); }

private:
  int total_ = 0;
  int products_ = 0;
  int sums_ = 0;
  std::vector<bool> in_constructor_;
};

ShaderCost cost_of_statements(std::span<const Token> code, const Defined &defined) {
  ShaderCost cost;
  Operators operators;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const std::string_view word = code[at].text;
    if (code[at].kind == Token::Kind::symbol) {
      operators.add(word[0], code[at > 0 ? at - 1 : at]);
    } else if (const ShaderCost *known = defined(word)) {
      cost.instructions = std::min(cost.instructions + known->instructions, countless);
      cost.fetches = std::min(cost.fetches + known->fetches, countless);
    } else if (at + 1 < code.size() && code[at + 1].text == "(") {
      const bool is_fetch = word.starts_with("texture") || word == "texelFetch";
      cost.fetches += is_fetch ? 1 : 0;
      cost.instructions += is_fetch ? 0 : instructions_of_call(word);
    }
  }
  cost.instructions += operators.total();
  return cost;
}

} // namespace

ShaderCost cost_of(std::span<const Token> code, const Defined &defined) {
  std::map<std::string_view, ShaderCost> functions;
  const Defined here_or_elsewhere = [&](std::string_view name) {
    const auto own = functions.find(name);
    return own != functions.end() ? &own->second : defined(name);
  };
  std::string_view name;
  std::size_t start = 0;
  std::optional<ShaderCost> last;
  int depth = 0;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (depth == 0 && code[at].text == "(" && at > 0 && code[at - 1].kind == Token::Kind::name) {
      name = code[at - 1].text;
    } else if (code[at].text == "{" && depth++ == 0) {
      start = at;
    } else if (code[at].text == "}" && --depth == 0) {
      last = functions[name] =
          cost_of_statements(code.subspan(start, at - start), here_or_elsewhere);
    } else if (depth == 0 && code[at].kind == Token::Kind::name) {
      defined(code[at].text); // It costs nothing, but the caller must know that it is used.
    }
  }
  constexpr std::size_t macro_head = 3;
  return last ? *last : cost_of_statements(code.subspan(macro_head), defined);
}

} // namespace gpgpu::shading
