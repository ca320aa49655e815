format: 2                                    # error: upgrade Rulewright
name: newer
