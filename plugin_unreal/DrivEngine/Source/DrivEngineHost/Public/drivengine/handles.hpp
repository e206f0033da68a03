// Owners of the library's objects.
#pragma once

#include <utility>

#include "drivengine/api.hpp"

namespace drivengine {

// It may be empty, and can be moved but not copied.
template <class Object, de_status (*Api::*Destroy)(Object *)>
class Handle {
  public:
    Handle() = default;
    Handle(Handle &&other) noexcept
        : api_(other.api_), object_(std::exchange(other.object_, nullptr)) {}
    Handle &operator=(Handle &&other) noexcept {
        if (this != &other) {
            reset();
            api_ = other.api_;
            object_ = std::exchange(other.object_, nullptr);
        }
        return *this;
    }
    ~Handle() { reset(); }

    explicit operator bool() const { return object_ != nullptr; }
    Object *get() const { return object_; }

    // Empties it, and gives the address at which a call leaves a new object.
    Object **receive(const Api &api) {
        reset();
        api_ = &api;
        return &object_;
    }

    void reset() {
        if (object_ != nullptr) {
            (api_->*Destroy)(std::exchange(object_, nullptr));
        }
    }

    // Any call that takes this object first, as in `sim.call(&Api::de_sim_populate, 200, 40)`.
    template <class... Parameters>
    Result call(de_status (*Api::*function)(Object *, Parameters...),
                typename detail::Exactly<Parameters>::type... arguments) const {
        if (object_ == nullptr) {
            return {DE_NULL_POINTER, "the handle is empty"};
        }
        return api_->call(function, object_, arguments...);
    }

  private:
    const Api *api_ = nullptr;
    Object *object_ = nullptr;
};

using Editor = Handle<de_editor, &Api::de_editor_destroy>;
using Network = Handle<de_network, &Api::de_network_destroy>;
using Manifest = Handle<de_manifest, &Api::de_manifest_destroy>;
using Simulation = Handle<de_sim, &Api::de_sim_destroy>;
using Recording = Handle<de_recording, &Api::de_recording_destroy>;
using Replicator = Handle<de_replicator, &Api::de_replicator_destroy>;
using Replica = Handle<de_replica, &Api::de_replica_destroy>;

} // namespace drivengine
