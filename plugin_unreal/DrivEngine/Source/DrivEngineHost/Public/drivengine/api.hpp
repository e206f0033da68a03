// The library's functions as a table, so that a host needs no import library.
#pragma once

#include <string>

#include "drivengine.h"
#include "drivengine/calls.hpp"
#include "drivengine/result.hpp"

namespace drivengine {

namespace detail {
// Keeps an argument out of deduction, so that it converts as it would in a plain call.
template <class Type>
struct Exactly {
    using type = Type;
};
} // namespace detail

// It has to outlive every handle. The library is never unloaded, so there is nothing to close.
struct Api {
#define DRIVENGINE_MEMBER(name) decltype(&::name) name = nullptr;
    DRIVENGINE_CALLS(DRIVENGINE_MEMBER)
#undef DRIVENGINE_MEMBER

    // `find(const char *name)` gives a function's address as a `void *`, or null.
    // It does not start the runtime. A failure leaves the table as it was.
    template <class Find>
    Result load(Find &&find) {
        Api table;
        const char *missing = nullptr;
#define DRIVENGINE_FIND(name)                                          \
    table.name = reinterpret_cast<decltype(table.name)>(find(#name));  \
    missing = missing != nullptr || table.name != nullptr ? missing : #name;
        DRIVENGINE_CALLS(DRIVENGINE_FIND)
#undef DRIVENGINE_FIND
        // An old library says more about itself than a missing name does.
        if (table.de_check_version != nullptr && table.de_error_message != nullptr) {
            DRIVENGINE_TRY(table.result_of(table.de_check_version(DE_API_VERSION)));
        }
        if (missing != nullptr) {
            return {DE_WRONG_VERSION, std::string("the library has no function ") + missing};
        }
        *this = table;
        return {};
    }

    bool is_loaded() const { return de_error_message != nullptr; }

    // As in `api.call(&Api::de_editor_grid_town, &options, editor.receive(api))`.
    template <class... Parameters>
    Result call(de_status (*Api::*function)(Parameters...),
                typename detail::Exactly<Parameters>::type... arguments) const {
        if (!is_loaded()) {
            return {DE_NO_RUNTIME, "the DrivEngine library has not been loaded"};
        }
        return result_of((this->*function)(arguments...));
    }

  private:
    Result result_of(de_status status) const {
        return status == DE_OK ? Result{} : Result{status, de_error_message()};
    }
};

} // namespace drivengine
