def run_downloads(*a):
    return {}
