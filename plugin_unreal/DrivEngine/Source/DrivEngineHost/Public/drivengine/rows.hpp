// Helpers for the structs and arrays of drivengine.h.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

namespace drivengine {

// Somebody else's array. A call that lends one fills it through `&rows.data, &rows.count`.
template <class Row>
struct Rows {
    Row *data = nullptr;
    std::size_t count = 0;

    Row *begin() const { return data; }
    Row *end() const { return data + count; }
    Row &operator[](std::size_t index) const { return data[index]; }
};

template <class Row>
Rows<const Row> rows_of(const std::vector<Row> &rows) {
    return {rows.data(), rows.size()};
}

// A struct that begins with `size`, ready to be filled in.
template <class Struct>
Struct sized() {
    Struct value;
    std::memset(&value, 0, sizeof value);
    value.size = static_cast<std::uint32_t>(sizeof value);
    return value;
}

} // namespace drivengine
