#include <array>
#include <regex>

auto not_a_table = R"x(" bitmap[] = {)x";

// want array: a b
constexpr std::array<uint8_t, 32> bitmap{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0b0000'0010 | 0x04}};

// want refusal: does more than read
char referred_to[256] = {1};
auto &reference = referred_to[1];

// want string: a b
const auto owned = std::string("ab");
// want string: a b
constexpr auto viewed = std::string_view(u8"ab");
// want string: a \ n
constexpr auto raw = R"(a\n)"sv;

// want condition, on ASCII: 0-9 -
bool qualified(char c) { return std::isdigit(c) || ::isdigit(c) || c == '-'; }
// want condition: NUL a b
bool found(char c) { return std::strchr("ab", c) != nullptr; }
// want condition: a b
bool cast(char c) { return static_cast<unsigned char>(c) == 'a' || c == 'b'; }

// want class: a-c
const auto pattern = std::regex("[a-c]");
// want class: !-#
const auto unqualified = regex("[\\x21-\\x23]");
// want refusal: escape
const auto shorthand = std::regex("[\\w-]");
