from django.db import models


class Member(models.Model):
    full_name = models.CharField(max_length=80)
    email = models.EmailField()
    locker = models.CharField(max_length=8)
    plan = models.CharField(max_length=10, choices=[("gold", "Gold"), ("silver", "Silver")])
    newsletter = models.BooleanField(default=False)

    def __str__(self):
        return self.full_name
