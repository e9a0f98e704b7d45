from . import mesh, detection
class Tracker:
    def __init__(self): self.f=None
    def update(self, image, time):
        if self.f is not None:
            self.f=mesh.fit(image,self.f.framing)
            if self.f.confidence<.5: self.f=None
        if self.f is None:
            for v in detection.whole_views(*image.shape[:2]):
                for r in detection.detect(image,v):
                    f=mesh.fit(image,r)
                    if f.confidence>.5: self.f=f; return {0:f}
            return {}
        return {0:self.f}
