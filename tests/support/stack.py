"""Room on Python's stack for the requests of the test client.

Python keeps its frames in blocks of 16 kB, and gives a block back to the system as soon as it is empty. A request under
pytest crosses such an edge hundreds of times, which costs a sweep a seventh of its time. One very large frame makes
Python take a block with room for all the frames beneath it.
"""


def make_room(get_response):
    def middleware(request):
        return get_response(request)

    # A little over 512 kB, so the block is 1 MB.
    middleware.__code__ = middleware.__code__.replace(co_stacksize=66_000)
    return middleware
