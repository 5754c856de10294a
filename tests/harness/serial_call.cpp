#include "tests/harness/harness.hpp"

#include <algorithm>

namespace {

BurghServices serial_services()
{
    BurghServices services{};
    services.size = sizeof services;
    services.progress = [](BurghCall *, double) {};
    services.cancelled = [](BurghCall *) { return false; };
    services.parallel_for = [](BurghCall *, int64_t count, int64_t chunk, BurghLoopBody body,
                               void *data) {
        for (int64_t begin = 0; begin < count; begin += chunk)
            body(data, begin, std::min(count, begin + chunk));
        return true;
    };
    return services;
}

} // namespace

BurghCall *serial_call()
{
    static const BurghServices services = serial_services();
    static BurghCall call{sizeof call, &services};
    return &call;
}
