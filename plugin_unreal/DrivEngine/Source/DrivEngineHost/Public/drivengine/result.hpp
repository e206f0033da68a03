// How a call went. Nothing in these headers throws.
#pragma once

#include <cmath>
#include <string>

#include "drivengine.h"

namespace drivengine {

// True for success, as in `if (!result) log(result.message);`. `Result{}` is a success.
struct [[nodiscard]] Result {
    de_status status = DE_OK;
    std::string message; // UTF-8, and empty after a success

    explicit operator bool() const { return status == DE_OK; }
};

namespace detail {
inline Result validate_dt(double dt) {
    if (std::isfinite(dt) && dt >= 0) {
        return {};
    }
    return {DE_BAD_ARGUMENT, "dt must be finite and not negative, but is " + std::to_string(dt)};
}
} // namespace detail

} // namespace drivengine

// In a function that returns a Result: pass a failure on.
#define DRIVENGINE_TRY(...)                                                      \
    do {                                                                         \
        if (::drivengine::Result tried_result_ = (__VA_ARGS__); !tried_result_) { \
            return tried_result_;                                                \
        }                                                                        \
    } while (false)
