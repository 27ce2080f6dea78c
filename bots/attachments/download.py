def download(url: str) -> bytes:
    raise NotImplementedError
